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
        "Answer the question below from my library alone. Search with gather or find, in the words "
        "that the books would use, and try other words if little comes back. Read around the best "
        "hits with get_passage. Cite the book, chapter and page for each claim. Before you answer, "
        "run check_quotes on your draft, and correct or remove whatever it does not confirm. If "
        "the library does not answer the question, say so.",
    ),
    "check_draft": Prompt(
        "Check every quotation in a draft against the library.",
        "draft",
        "Run check_quotes on the draft below. For each quotation, tell me its verdict with the "
        "book, chapter and page. Where it is distorted or close, give the true wording. Where it "
        "is not found, look for what was meant with find, and say only that my library lacks it. "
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
