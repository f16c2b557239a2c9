"""Two texts of one law: what became of each provision, which references have shifted, and the 新旧対照表."""
