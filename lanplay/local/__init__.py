"""The app on a computer: its ports, made of files, sockets and threads."""
