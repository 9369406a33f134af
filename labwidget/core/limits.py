"""The documented limits. Input that exceeds one is refused before any work is done on it."""

MEGABYTE = 1_000_000

SAVED_GAME_BYTES = 32 * MEGABYTE

# Jupyter drops its connection at 10 MiB a message, and base64 adds a third.
UPLOAD_BYTES = 5 * MEGABYTE

# A site's notebooks and data files together. GitHub Pages allows a gigabyte in all.
SITE_FILES_BYTES = 900 * MEGABYTE

MAP_BYTES = MEGABYTE
MAP_SIZES = range(4, 13)

MAZE_CELLS = 2048 * 2048

# Enough for the largest maze, with thin walls and costs at full precision.
MAZE_BYTES = 150 * MEGABYTE

# A picture of a maze, and a sheet once it is unpacked.
PICTURE_PIXELS = 25_000_000
SHEET_BYTES = 50 * MEGABYTE

# The least and greatest cost of a cell. Within these, no path's cost overflows or underflows.
COSTS = (1e-100, 1e100)

GRAPH_BYTES = 50 * MEGABYTE
GRAPH_SIZE = 1_000_000  # nodes, and edges, in a graph's file

WILSON_SIDE = 5000

# A search's default `limit`, in states. A search that revisits states, as IDA* does, also stops
# after EXPANSIONS_PER_STATE times its limit in expansions.
SEARCH_STATES = 1_000_000
EXPANSIONS_PER_STATE = 5
TREE_NODES = 200_000  # the default `limit` of a tree search, which a cycle may keep going for ever

# The sliding solver's default `limit`, in boards examined, and the largest `max_turns`.
SOLVER_BOARDS = 30_000_000
SOLVER_TURNS = 20

# The longest plan that a widget shows.
PLAN_TURNS = 50

# A trace stops a student's function at any of these, unless it is given a `limit` or `seconds`.
TRACE_EXPANSIONS = 200_000  # or five for each cell of a maze, if that is more
TRACE_REPEATS = 3000  # expansions in a row with no new state; or four for each state so far
TRACE_LINES = 1_000_000  # lines run with no expansion; plus 100 for each cell of a maze
TRACE_SECONDS = 10  # plus one for each 5,000 cells of a maze

# A trace stops recording lines at any of these, and the search goes on.
RECORDED_LINES = 200_000
RECORDED_ITEMS = 2_000_000  # stored, of collections and objects
RECORDED_COMPARISONS = 100_000_000  # of items, to find what changed

# The lab has lower limits, because each edit runs every search again.
LAB_EXPANSIONS = 60_000  # or three for each cell of a maze, up to LAB_MOST_EXPANSIONS
LAB_MOST_EXPANSIONS = 1_200_000

SUBMISSIONS = 5000  # in one folder
SUBMISSION_BYTES = 50 * MEGABYTE
CLASS_FILES = 200_000  # of every kind, in a class's folder

# One student's work, once its zips are unpacked.
STUDENT_BYTES = 200 * MEGABYTE
STUDENT_FILES = 5000

ASSIGNMENT_BYTES = MEGABYTE
ROSTER_BYTES = 10 * MEGABYTE

WORKSHEETS = 2000  # students

TOURNAMENT_GAMES = 100_000
TOURNAMENT_TURNS = 100_000  # in one game
CALLS_IN_A_TURN = 5000  # by a bot that keeps its turn open; the largest kit takes 3,000

COMMAND_LENGTH = 1000

# The marks on one notepad. A whole 12×12 map takes under 1,000.
NOTEPAD_MARKS = 10_000

# A server of games for other devices. A rate is a burst, and then so many a second.
HOSTED_GAMES = 200
HOSTED_GAME_BYTES = 2_500_000
HOSTED_DAYS = 30  # after its last change, a game is deleted
CONNECTIONS = 800
CONNECTIONS_PER_ADDRESS = 200
CONNECTIONS_PER_GAME = 40
MESSAGE_BYTES = 250_000
MESSAGE_RATE = 300, 100  # of one connection. Each 2,000 bytes count as one more message.
WORK_RATE = 3, 0.25  # the seconds of CPU time that one connection may cause
GUESS_RATE = 20, 0.2  # wrong codes from one address. All addresses together get ten times that.
NEW_GAME_RATE = 30, 0.1  # from one address

JSON_DEPTH = 100

LINK_LENGTH = 8000

NAME_LENGTH = 60

# What a variant's hook may return at a time. An emoji can be several characters.
EFFECTS = 1000
ANNOUNCEMENT_LENGTH = 200
SIGN_LENGTH = 8

SEED = 2**128 - 1
