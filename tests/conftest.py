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
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=3000
)
settings.load_profile("quick")
