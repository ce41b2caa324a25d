"""Lanplay in a browser: a phone as a true peer, and the table on a big screen.

`server/` runs on a laptop: it hands out files and switches sealed frames. `peer/` is Python that
runs in the browser, and gives the app its ports there. `seam/` is the JavaScript that starts it,
and all that `page/` imports. `switching.py` is what a browser and a server say to each other.
"""
