from statespace.cli import main

main()
