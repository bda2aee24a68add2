from clearcopy.cli.main import main

main()
