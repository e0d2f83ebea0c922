from distilld.fronts.cli import main

main()
