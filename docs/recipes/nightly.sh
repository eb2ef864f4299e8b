#!/bin/sh
# For cron: nightly.sh PATH... LOGS, with the arguments of "batch nightly".
# Cron's own PATH is short. Add the folders of your solvers' toolchains here.
PATH=$PATH:/usr/local/bin:/usr/local/go/bin:$HOME/.cargo/bin:$HOME/.local/bin
exec "${BATCH:-/usr/bin/puzzlebatch}" nightly "$@"
