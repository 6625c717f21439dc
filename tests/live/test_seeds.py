from tests.servers import SEEDS


def test_a_test_servers_deals_follow_from_the_seed(servers):
    def fingerprint(seed):
        SEEDS.seed(seed)
        server = servers()
        server.begin("Ada", "Grace")
        return server.play(lambda state: state["stage"] == "play")["desk"]["fingerprint"]

    assert fingerprint(1) == fingerprint(1) != fingerprint(2)
