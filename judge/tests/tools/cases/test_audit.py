"""The arguments and the exit status of `judge audit`."""


def test_private_cases_are_audited_too(space):
    space.problem().helpers().case("x", "2 2", "5", folder="secret")
    space.judge("audit", "--testdata", "secret").expect(1, "secret/sum/x.out disagrees")


def test_broken_settings_outrank_faulty_data(space):
    space.problem(cases={}).problem(name="other", time_limit="2s").judge("audit").expect(2)
