# `make help` lists the targets.

# python3, unless it is older than 3.11 and PATH has a newer one. The judge reports one too old.
ifndef PYTHON
PYTHON := $(shell for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do \
	$$python -Sc 'import tomllib' 2>/dev/null && echo $$python && exit; done; echo python3)
endif

# P, NAME and SOLUTION count only on the command line (WSL exports a NAME), and reach the judge as typed.
quote = '$(subst ','\'',$1)'
given = $(if $(filter command line,$(origin $1)),$(value $1))
problems = $(foreach problem,$(call given,P),$(call quote,$(problem)))
name = $(if $(call given,NAME),$(call quote,$(call given,NAME)))
solution = $(if $(call given,SOLUTION),--solution=$(call quote,$(call given,SOLUTION)))
flags = $(solution) $(ARGS)
unexport P NAME SOLUTION ARGS

JUDGE = JUDGE_CALLED_BY_MAKE=1 $(PYTHON) -m judge
CXX_SOURCES = $(shell find problems -name solution.cpp) $(wildcard judge/benchmark/*.cpp judge/core/run/native/*.cpp)
LAUNCHER = judge/core/run/native/launcher.cpp
SUBMISSIONS = $(shell find testdata -path '*/submissions/*.cpp')
LINTERS = .build/linters/bin

TARGETS = judge run watch list play add generate stress mutate audit bundle preflight new export mark listen test lint figures bench clean help
.PHONY: $(TARGETS)

# make would take the `ants` of `make judge ants` for a second target, and only then complain.
stray = $(filter-out $(TARGETS) $(LINTERS)/mypy,$(MAKECMDGOALS))
meant = $(firstword $(filter $(TARGETS),$(MAKECMDGOALS)) judge)
advice = $(if $(problems),put NAME= or SOLUTION= or ARGS= before it,for a problem type `make $(meant) P=$(firstword $(stray))`)
ifneq ($(stray),)
$(error no target is named $(firstword $(stray)); $(advice), or see `make help`)
endif

judge: ## compile every solution and run its cases [P=ants [SOLUTION=mine.cpp]]
	@$(JUDGE) run $(problems) $(flags)

run: judge

watch: ## judge each problem again when it changes [P=ants]
	@$(JUDGE) run --watch $(problems) $(flags)

list: ## list the problems [P=codeforces]
	@$(JUDGE) list $(problems) $(flags)

play: ## type input to a solution: P=ants
	@$(JUDGE) play $(problems) $(flags)

add: ## add a hidden case from standard input: P=ants NAME=corner; with no NAME, answer new .in files
	@$(JUDGE) add $(problems) $(name) $(flags)

generate: ## make the cases of a recipe, and write its lock: P=tree
	@$(JUDGE) generate $(problems) $(flags)

stress: ## find and shrink an input that the solution gets wrong: P=ants [NAME=saved]
	@$(JUDGE) stress $(problems) $(if $(name),--save $(name)) $(flags)

mutate: ## find the bugs that the cases would miss: P=ants
	@$(JUDGE) mutate $(problems) $(flags)

audit: ## check the test data itself [P=ants]
	@$(JUDGE) audit $(problems) $(flags)

bundle: ## print the one file to submit, with its local headers pasted in: P=ants
	@$(JUDGE) bundle $(problems) $(flags)

preflight: ## check that a solution is ready to submit [P=ants]
	@$(JUDGE) preflight $(problems) $(flags)

new: ## start a problem: NAME=two-sum
	@$(JUDGE) new $(or $(name),$(problems)) $(flags)

export: ## write an ICPC package: P=ants ARGS=ants.zip
	@$(JUDGE) export $(problems) $(flags)

mark: ## mark a class: P=ants ARGS='class.zip results'
	@$(JUDGE) mark $(problems) $(flags)

listen: ## receive a problem or a contest from Competitive Companion
	@$(JUDGE) new --listen $(flags)

# A pytest on PATH will do if its own Python is new enough to import tomllib.
test: ## test the judge, the solutions and the notes
	@$(JUDGE) --version >/dev/null
	@if $(PYTHON) -c 'import pytest' 2>/dev/null; then set -- $(PYTHON) -m pytest; \
	elif pytest -p tomllib --help >/dev/null 2>&1; then set -- pytest; \
	elif .venv/bin/python -c 'import pytest' 2>/dev/null || { \
		echo 'Installing pytest into .venv'; \
		$(PYTHON) -m venv .venv && .venv/bin/python -m pip install $(QUIETLY) pytest; }; \
	then set -- .venv/bin/python -m pytest; \
	else echo 'Could not install pytest. Get it with `python3 -m pip install pytest`, or on' \
		'Debian and Ubuntu with `sudo apt install python3-pytest`.' >&2; exit 2; \
	fi; "$$@" $(ARGS)

QUIETLY = --quiet --disable-pip-version-check

$(LINTERS)/mypy:
	$(PYTHON) -m venv .build/linters
	$(LINTERS)/python -m pip install $(QUIETLY) ruff==0.17.8 mypy==2.5.0

lint: $(LINTERS)/mypy ## run ruff, mypy, clang-format and clang-tidy
	$(LINTERS)/ruff check .
	$(LINTERS)/ruff format --check .
	$(LINTERS)/mypy judge testdata
	clang-format --dry-run --Werror $(CXX_SOURCES) judge/core/run/native/*.hpp $(SUBMISSIONS)
	clang-tidy --quiet $(CXX_SOURCES) -- -std=c++11
	clang-tidy --quiet $(LAUNCHER) -- -std=c++11 -DPLAIN_POSIX

figures: ## redraw the pictures in the notes
	@for script in $$(find testdata -name figures.py); do PYTHONPATH=. $(PYTHON) $$script || exit; done

bench: ## measure the judge's speed and memory
	@$(PYTHON) -m judge.benchmark $(ARGS)

clean: ## remove everything that was built or installed
	rm -rf .build .venv dist
	find judge testdata -name __pycache__ -prune -exec rm -rf {} +

help: ## list the targets; ARGS='--flag' passes flags to any of them
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-10s %s\n", $$1, $$2 }' Makefile
