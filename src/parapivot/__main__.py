from parapivot.cli import main

main()
