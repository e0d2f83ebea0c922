"""The entry point that DSH's patch file names."""

from distilld.fronts.bridge import main

main()
