from agreeviz.cli import main

main()
