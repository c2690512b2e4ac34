"""Run the command line as `python -m litledger`."""

from litledger.cli.main import main

if __name__ == "__main__":
    main(prog_name="litledger")
