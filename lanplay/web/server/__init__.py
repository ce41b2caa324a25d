"""The laptop's side. It holds no seat and no secret. Begin at `server.py`."""
