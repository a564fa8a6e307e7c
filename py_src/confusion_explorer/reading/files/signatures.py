"""Files are known by their first bytes, never by their names."""

GZIP = b"\x1f\x8b"
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
XLS = b"\xd0\xcf\x11\xe0"
NPY = b"\x93NUMPY"
PARQUET = b"PAR1\x15"  # with the first byte of a header, since a text may start with PAR1 too
ARROW = (b"ARROW1\0\0", b"\xff\xff\xff\xff")  # a file, and a stream
FEATHER_1 = b"FEA1\0"
PICKLE = (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")

NOT_TEXT = (GZIP, *ZIP, XLS, NPY, PARQUET, *ARROW, FEATHER_1, *PICKLE)
