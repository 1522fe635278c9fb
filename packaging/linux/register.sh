#!/bin/sh
# Adds the program in this folder to your applications menu, and opens .ttgame files with it.
# With --remove, takes both away again. Your games are not touched.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/tabletop-assistant.desktop
type=$data/mime/packages/tabletop-assistant.xml
icon=$data/icons/hicolor/scalable/apps/tabletop-assistant.svg

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$type" "$icon"
    echo "Tabletop Assistant is no longer in your menu."
else
    mkdir -p "${entry%/*}" "${type%/*}" "${icon%/*}"
    cp "$here/tabletop-assistant.xml" "$type"
    cp "$here/icon.svg" "$icon"
    # A desktop entry escapes twice: once as a string, and once as a command line.
    quoted=$(printf %s "$here" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
    {
        grep -v '^Exec=' "$here/tabletop-assistant.desktop"
        printf 'Exec="%s/tabletop-assistant" %%f\n' "$quoted"
    } > "$entry"
    echo "Tabletop Assistant is in your menu. Run this again if you move the folder."
fi
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
