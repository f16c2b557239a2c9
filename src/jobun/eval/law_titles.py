"""`python -m jobun.eval.law_titles SOURCE...` prints what `jobun train titles` writes. Released, and so kept."""

import runpy

if __name__ == "__main__":
    runpy.run_module("jobun.training.law_titles", run_name="__main__")
