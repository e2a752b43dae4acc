"""People's requests about who knows what. A perceiver only proposes; the code here decides."""
