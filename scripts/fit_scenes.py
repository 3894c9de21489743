"""Write the weights by which PRISM routes by meaning. Run it after editing its examples."""

from actio.supports.prism.meaning import FITTED

if __name__ == "__main__":
    FITTED.ship()
