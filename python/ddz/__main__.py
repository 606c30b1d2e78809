from ddz.cli import main

main()
