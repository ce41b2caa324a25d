"""What every front end does, written once: sitting down, playing, rematches and looking back.

Begin at `app.py`. Storage, the network and slow work are handed in (`ports.py`), actions come in
as JSON objects, and snapshots of plain data go out (`snapshot.py`). Nothing here opens a file, a
socket or a thread, so the same code runs in a terminal and in a browser.
"""
