"""What is known of this board. `picogame deploy` writes its own file here when it knows more."""

FACTS: "dict[str, str | int]" = {}
