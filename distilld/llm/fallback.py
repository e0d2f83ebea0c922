"""One provider by two ways: directly, and through DSH if the server turns a direct call away."""

from distilld.llm.direct import Direct
from distilld.llm.errors import KeyRefused, NotServed, Transient
from distilld.llm.relay import Relay
from distilld.llm.transport import Reply, Request


class DirectOrRelay:
    def __init__(self, direct: Direct, relay: Relay, *, prefer_relay: bool) -> None:
        self._direct = direct
        self._relay = relay
        self._prefer_relay = prefer_relay
        self._not_served = False

    @property
    def name(self) -> str:
        return self._chosen().name

    def check(self) -> None:
        """A direct call can always be tried: the key may work again."""

    async def open(self) -> None:
        await self._chosen().open()

    async def send(self, request: Request) -> Reply:
        if self._chosen() is self._relay:
            return await self._relay.send(request)
        # DSH may have quit since `open`.
        await self._direct.open()
        try:
            reply = await self._direct.send(request)
        except (KeyRefused, NotServed) as error:
            self._prefer_relay = True
            self._not_served = isinstance(error, NotServed)
            if self._chosen() is self._relay:
                raise Transient(str(error), attempts=6, after=0) from None
            raise type(error)(f"{error}. It can also be called through DSH. {self._relay.absence()}") from None
        self._not_served = False
        return reply

    async def close(self) -> None:
        await self._direct.close()

    def _chosen(self) -> Direct | Relay:
        # A DSH started from here would speak the right protocol, but have the same key.
        has_dsh = self._relay.can_be_opened if self._not_served else self._relay.is_ready
        return self._relay if self._prefer_relay and has_dsh() else self._direct
