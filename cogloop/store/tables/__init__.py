"""One module and one class for each thing stored, in either database, with plain values in and out.

The layers above reach these classes as attributes of `Database`, and never hold SQL or a connection.
"""
