#!/bin/sh
# Lists Dicewright in your applications menu. Run it again if you move this folder.
set -eu
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/256x256/apps"
cp "$here/dicewright.png" "$data/icons/hicolor/256x256/apps/"

# A desktop entry is unescaped twice: as a value, and then as a quoted argument.
program=$(printf '%s\n' "$here/dicewright" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$here/dicewright.desktop"
    printf 'Exec="%s" %%F\n' "$program"
} > "$data/applications/dicewright.desktop"
echo "Added $data/applications/dicewright.desktop"
