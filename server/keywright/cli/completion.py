"""`keywright completion`"""

import click
from click.shell_completion import get_completion_class

from keywright.cli.console import print_text
from keywright.cli.options import examples


@click.command(
    "completion",
    epilog=examples(
        'eval "$(keywright completion bash)"    in ~/.bashrc',
        'eval "$(keywright completion zsh)"     in ~/.zshrc',
        "keywright completion fish | source     in ~/.config/fish/config.fish",
    ),
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print the script that completes commands in a shell."""
    completer = get_completion_class(shell)
    assert completer is not None
    print_text(completer(context.find_root().command, {}, "keywright", "_KEYWRIGHT_COMPLETE").source())
