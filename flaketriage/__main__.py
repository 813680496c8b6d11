from flaketriage.cli import main

main()
