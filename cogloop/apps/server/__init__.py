"""An agent over HTTP. Its modules need the serve extra."""
