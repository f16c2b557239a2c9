"""From ranked provisions to points: quotations, chains and cautions."""
