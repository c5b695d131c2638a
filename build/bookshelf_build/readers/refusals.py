"""The reasons for refusing a file that several readers share."""

from ..limits import MAX_MARKUP_DEPTH, MEBIBYTE, Limits, Refusal


def damaged(message: str, hint: str = "Get a fresh copy.") -> Refusal:
    return Refusal(message, code="damaged-file", hint=hint)


def not_of_format(name: str) -> Refusal:
    message = f"The file is not {name}: it is damaged or misnamed."
    return Refusal(message, code="wrong-format", hint="Get a fresh copy, or correct the name.")


def locked_with_drm() -> Refusal:
    hint = "Bookshelf reads only DRM-free copies."
    return Refusal("The book is locked with DRM.", code="drm", hint=hint)


def needs_password() -> Refusal:
    message = "The file is protected by a password."
    return Refusal(message, code="password", hint="Save a copy without one.")


def needs_unpacking(message: str) -> Refusal:
    return Refusal(message, code="unreadable-archive", hint="Unpack it first.")


def too_deep() -> Refusal:
    message = f"Its markup is nested more than {MAX_MARKUP_DEPTH} levels deep, which is the limit."
    return Refusal(message, code="markup-too-deep")


def check_unpacked_size(size: int, limits: Limits) -> None:
    if size > limits.max_unpacked_mib * MEBIBYTE:
        raise Refusal(
            f"It unpacks to more than the limit of {limits.max_unpacked_mib:g} MiB.",
            code="unpacks-too-large",
            hint="If that is its true size, raise max_unpacked_mib in the config file.",
        )
