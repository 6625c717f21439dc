from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from console.app import FEATURES
from console.web.application import Application
from console.web.routing import endpoints


def test_the_description_is_valid_whole_and_true_to_the_answers(server):
    description = server.get("/api/openapi.json")
    OpenAPIV31SpecValidator(description).validate()
    operations = [operation for methods in description["paths"].values() for operation in methods.values()]
    assert len(operations) == sum(each.path.startswith("/api/") for each in endpoints(Application(FEATURES)))
    assert [operation["operationId"] for operation in operations if not operation["summary"]] == []
    assert description["paths"]["/api/health"]["get"]["security"] == []
    assert description["paths"]["/api/moves"]["post"]["x-roles"] == ["operator", "seat"]

    def fits(value, content):
        schema = {**content["content"]["application/json"]["schema"], "components": description["components"]}
        return [error.message[:200] for error in Draft202012Validator(schema).iter_errors(value)] == []

    move = description["paths"]["/api/moves"]["post"]
    assert fits({"move": "turn", "slot": 7, "at": 3}, move["requestBody"])
    assert not fits({"move": "turn"}, move["requestBody"])
    assert fits(server.request("POST", "/api/moves", {}).json(), description["components"]["responses"]["422"])
    server.begin("Ada", "Grace")
    for moment in (
        lambda state: state["stage"] == "play",
        lambda state: state["turn"] and state["round"]["id"] == "round3",
        lambda state: False,
    ):
        assert fits(server.play(moment), move["responses"]["200"])
    for path, methods in description["paths"].items():
        answered = methods.get("get", {}).get("responses", {}).get("200", {"content": {}})
        if "application/json" in answered["content"]:
            answer = server.request("GET", path.replace("{episode}", "1"))
            assert not answer.ok or fits(answer.json(), answered), path
