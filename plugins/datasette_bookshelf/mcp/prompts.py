"""Ready-made requests that an MCP client offers to its user."""

from typing import NamedTuple

import mcp.types as types
from mcp import MCPError


class Prompt(NamedTuple):
    description: str
    argument: str
    instructions: str


PROMPTS = {
    "research": Prompt(
        "Research a question in the library, and answer with checked citations.",
        "question",
        "Answer the question below from my library alone. Ask gather the question, or use find "
        "with the books' own words, and try other words if little comes back. Read around the best "
        "hits with get_passage. Cite the book and the place for each claim. Before you answer, "
        "run check_quotes on your draft with its citations, and correct or remove whatever it does "
        "not confirm, or whose attribution is wrong. If "
        "the library does not answer the question, say so.",
    ),
    "check_draft": Prompt(
        "Check every quotation in a draft against the library.",
        "draft",
        "Run check_quotes on the draft below. For each quotation, tell me its verdict, and "
        "whether its citation is right. Unless it is exact, give the true wording, and where the "
        "citation is wrong, the right one. Where it is not found, give the nearest passages, and "
        "say only that my library lacks it. Then say what was not checked, and why. "
        "Change nothing else in the draft.",
    ),
}


async def _list(*_: object) -> types.ListPromptsResult:
    return types.ListPromptsResult(
        prompts=[
            types.Prompt(
                name=name,
                description=prompt.description,
                arguments=[types.PromptArgument(name=prompt.argument, required=True)],
            )
            for name, prompt in PROMPTS.items()
        ]
    )


async def _get(_: object, request: types.GetPromptRequestParams) -> types.GetPromptResult:
    prompt = PROMPTS.get(request.name)
    if prompt is None:
        raise MCPError(types.INVALID_PARAMS, f"The prompts are {' and '.join(PROMPTS)}.")
    given = (request.arguments or {}).get(prompt.argument)
    if not given:
        raise MCPError(types.INVALID_PARAMS, f"{request.name} needs a {prompt.argument}.")
    text = f"{prompt.instructions}\n\n<{prompt.argument}>\n{given}\n</{prompt.argument}>"
    message = types.PromptMessage(role="user", content=types.TextContent(text=text))
    return types.GetPromptResult(description=prompt.description, messages=[message])


HANDLERS = {"on_list_prompts": _list, "on_get_prompt": _get}
