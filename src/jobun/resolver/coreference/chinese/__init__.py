"""Mention pairs with contextual evidence (Zhao and Liu 2007)."""
