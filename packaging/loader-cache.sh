#!/bin/sh
# Refresh the loader's cache, if PREFIX is one that the loader searches and we may.
# usage: loader-cache.sh PREFIX
set -eu
case $1 in
'' | /usr | /usr/local) [ "$(id -u)" != 0 ] || PATH=$PATH:/usr/sbin:/sbin ldconfig ;;
esac
