"""Encoders and taggers behind small interfaces. The heavy libraries are imported here, and only once chosen."""
