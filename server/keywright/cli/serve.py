"""`keywright serve`"""

import click

from keywright.cli.options import device_option, examples
from keywright.settings import DeviceChoice


@click.command("serve", epilog=examples("keywright serve", "keywright serve --device cpu"))
@click.option("--stdio", is_flag=True, expose_value=False, help="Accepted for the editors that pass it.")
@device_option
def command(device: DeviceChoice | None) -> None:
    """Run the language server on stdin and stdout.

    Editors start this command; you don't run it yourself.
    """
    from keywright.lsp import serve

    serve(device)
