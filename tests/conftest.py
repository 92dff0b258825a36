from hypothesis import HealthCheck, settings

# Seeded and quick. For a long search: pytest --hypothesis-profile=thorough
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
# For runs that repeat the suite: under coverage, and on each Python.
settings.register_profile("brief", settings.get_profile("quick"), max_examples=15)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=3000
)
settings.load_profile("quick")
