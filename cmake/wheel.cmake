# Puts into the wheel what a game in C needs of this tree, for `picogame build`.
install(DIRECTORY cmake include ports src DESTINATION picogame/c COMPONENT python)
install(FILES CMakeLists.txt DESTINATION picogame/c COMPONENT python)
install(DIRECTORY python/picogame/boards DESTINATION picogame/c/python/picogame COMPONENT python
    FILES_MATCHING PATTERN *.toml PATTERN __pycache__ EXCLUDE)
