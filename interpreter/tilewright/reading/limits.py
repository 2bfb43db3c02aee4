"""The sizes beyond which input is refused."""

FILE_BYTES = 2 * 1024 * 1024
NESTING = 50
DECK_TILES = 2_000
PLAYERS = 8
SHARES_OF_A_WIN = 840  # any number of players can share it evenly
EXTENDS_CHAIN = 20
FAULTS = 1_000
GAMES_IN_A_STUDY = 1_000_000

SMALLEST_NUMBER = -(2**31)
LARGEST_NUMBER = 2**31 - 1
LARGEST_SEED = 2**64 - 1

SYMBOLS_ON_A_SEGMENT = 100
SEGMENTS_ON_A_FACE = 32
THINGS_OF_A_KIND = 10_000
ICON_PIXELS = 4_096
TERRAINS_IN_A_REPORT = 20

# A formula or effect with every definition and procedure that it uses written out.
EXPANDED_PARTS = 100_000
EXPANDED_NESTING = 100

STEPS = 1_000_000
TURNS = 10_000
DECISIONS = 100_000
