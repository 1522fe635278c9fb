from tabletop_assistant.cli import main

raise SystemExit(main())
