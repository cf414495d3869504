"""All the SQL: one module and one class for each thing stored, with plain values in and out.

The layers above reach these classes as attributes of `Database`, and never hold SQL or a connection.
"""
