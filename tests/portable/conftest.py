import sys
from pathlib import Path

# The tests import `kit` as they do on a board, where all files lie side by side.
sys.path.insert(0, str(Path(__file__).parent))
