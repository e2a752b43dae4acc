// @is_operator()
// Whether the reader is the operator, who sees everything. Python passes `audiences.ALL` for this.
coalesce($audiences = ['*'], false)
