"""What is particular to a home in PostgreSQL. Only a URL as the home imports it, and psycopg with it."""
