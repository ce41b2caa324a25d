"""The screens: an adapter that draws the app's snapshots and turns keys into its actions.

`draw` turns snapshots into lines of text, with no state and no I/O. `pages` hold what a player has
pointed at, and say which keys work. `flow` strings the pages into an evening. A front shows the
page on top: `terminal` with prompt-toolkit, `plain` line by line. `launch.py` starts them all.
"""
