"""What a person or an agent asks for. Every front calls these, so no two can disagree."""
