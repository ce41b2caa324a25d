"""The Python that runs in a browser. Begin at `desk.py`. Only `main.py` needs Pyodide."""
