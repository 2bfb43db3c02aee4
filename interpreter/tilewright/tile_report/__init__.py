"""What a tile set holds and lacks, and how its tiles fare in play."""
