"""Every limit on the size of what cogloop reads. docs/limits.md says what happens past each."""

MB = 1024 * 1024

# A workspace. An mbox file has no limit of its own, because it is read one message at a time.
FILE_BYTES = 64 * MB
MAIL_BYTES = 64 * MB
UNPACKED_BYTES = 64 * MB
"""The XML of a Word, Excel or PowerPoint file, or one stream of a PDF, unpacked."""
TEXT_CHARACTERS = 2_000_000
"""What is kept of one document, mail body or attachment."""
HEADER_CHARACTERS = 100_000
FOLDER_DEPTH = 32
NESTING_DEPTH = 20
"""Parts within parts of a mail, attached mails included."""
MAIL_PARTS = 500
PDF_PAGES = 2_000
PAGE_CHARACTERS = 200_000
SHEET_CELLS = 5_000_000
OPEN_ELEMENTS = 20_000
"""HTML elements that never close."""
TABLE_ROWS = 100_000
OCCURRENCES = 100_000
"""How many dates of one recurring event are followed to answer one question."""
ATTACHED_BYTES = 25 * MB
"""All the attachments of a mail that is sent."""

# A request.
REQUEST_CHARACTERS = 20_000
REQUEST_TOKENS = 400
"""What the grammar or a model plans from."""
HABIT_TOKENS = 120
"""A longer request is not one that comes again."""
READER_TOKENS = 50
"""What the learned reader reads."""
QUERY_TERMS = 64

# Prompt files and their templates.
PROMPT_FILE_BYTES = 1_000_000
PROMPT_PACKAGE_BYTES = 50_000_000
"""Unpacked."""
PROMPT_PACKAGE_FILES = 2_000
PROMPT_YAML_NODES = 50_000
PROMPT_NESTING = 40
PROMPT_LOOP_TURNS = 1_000
PROMPT_CALL_DEPTH = 16
PROMPT_STEPS = 20_000
PROMPT_TOOL_CALLS = 8
TEMPLATE_STEPS = 100_000
TEMPLATE_CHARACTERS = 1_000_000

# Rules and MCP servers.
RETE_RULES = 500
RETE_FIRINGS = 1_000
MCP_TOOLS = 1_000
MCP_TEXT_CHARACTERS = 100_000

# A scenario or council file.
DECLARATION_BYTES = 1_000_000
DECLARATION_NODES = 50_000

# An image or a sound for a model.
MEDIA_BYTES = 20 * MB

# Councils.
CASE_CHARACTERS = 100_000
ROUTER_LABELS = 1_000

# The HTTP server.
HTTP_BODY_BYTES = 1 * MB
HTTP_RUNS_AT_ONCE = 256
CONVERSATION_TURNS = 50
"""How many earlier turns a model can be shown."""
RESULT_CHARACTERS = 30_000
"""How much of one result a model is shown."""
CONVERSATION_NAME_CHARACTERS = 200
CONVERSATIONS_IN_MIND = 1_000
"""Past this many, the one that has been silent longest loses what its pronouns meant."""

# The laboratory.
SWEEP_POINTS = 1_000_000
CHOICE_OPTIONS = 30
CHOICE_SITUATIONS = 1_000
"""The blocks, or the stimuli of all blocks, that one person meets in a file of trials."""
EPISODE_STEPS = 10_000
"""An episode of a world is cut off there."""
WORLD_ACTIONS = 1_000
