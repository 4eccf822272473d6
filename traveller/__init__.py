"""The rules of the game and the notation that people write them in. No I/O, no Discord."""
