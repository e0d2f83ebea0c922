"""The agent's tools and the digest over MCP's stdio transport, for agents other than DSH."""

import asyncio
import json
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from distilld.app import App
from distilld.core.errors import Refused
from distilld.fronts import tools

_INTRODUCTION = (
    "Long-term memory of this user and this project: rules, decisions and lessons from earlier sessions. "
    "Before a task, call memory_search with its subject."
)
_DIGEST = types.Resource(
    uri="distilld://digest",
    name="digest",
    description="The user's standing instructions, and a map of this project's memory",
    mime_type="text/plain",
)


async def serve(app: App, cwd: str) -> None:
    async def digest() -> str:
        return await asyncio.to_thread(lambda: app.recall.preview(cwd).text)

    async def list_tools(context: Any, params: Any) -> types.ListToolsResult:
        return types.ListToolsResult(
            tools=[
                types.Tool(name=tool["name"], description=tool["description"], input_schema=tool["parameters"])
                for tool in tools.definitions()
            ]
        )

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        if params.name not in tools.TOOLS:
            raise MCPError(types.INVALID_PARAMS, f"Unknown tool: {params.name}")
        try:
            result = await asyncio.to_thread(tools.call, app, cwd, None, params.name, params.arguments)
        except (Refused, OSError) as error:
            return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
        text = json.dumps(result, ensure_ascii=False)
        return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=result)

    async def list_resources(context: Any, params: Any) -> types.ListResourcesResult:
        return types.ListResourcesResult(resources=[_DIGEST])

    async def read_resource(context: Any, params: types.ReadResourceRequestParams) -> types.ReadResourceResult:
        if params.uri != _DIGEST.uri:
            raise MCPError(types.INVALID_PARAMS, f"Unknown resource: {params.uri}")
        contents = types.TextResourceContents(uri=_DIGEST.uri, mime_type=_DIGEST.mime_type, text=await digest())
        return types.ReadResourceResult(contents=[contents])

    server = Server(
        "distilld",
        version=version("distilld"),
        instructions=f"{_INTRODUCTION}\n{await digest()}".strip(),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_resources=list_resources,
        on_read_resource=read_resource,
    )
    async with stdio_server() as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())
