import picogame_launcher

picogame_launcher.main()
