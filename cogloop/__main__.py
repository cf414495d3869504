from cogloop.apps.cli import main

main()
