"""Importing this loads what a worker would on its first run. `crew` starts many, each forked after that."""

import filelock  # noqa: F401

import benchmarks.crew
import cogloop.apps.commands.worker
import cogloop.store.postgres.engine
import cogloop.store.postgres.opening

cogloop.Agent().run(benchmarks.crew.order_of(0, []))
