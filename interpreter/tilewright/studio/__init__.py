"""The local web app. It holds no game logic: each answer comes from the code that the commands use."""
