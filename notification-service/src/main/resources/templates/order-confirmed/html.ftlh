<#import "/parts/html.ftlh" as layout>
<@layout.page title="Thank you for your order" preview="Order ${order.number} is confirmed.">
<p>Your order is confirmed, and we have set everything aside for you.</p>
<@layout.banner label="Total, by invoice" value=order.total/>
<table width="100%" cellpadding="6" cellspacing="0" style="border-collapse:collapse;font-size:15px">
<tr style="border-bottom:2px solid #26221d;font-size:13px;white-space:nowrap">
<th align="left" style="padding-left:0">Item</th><th align="right">Qty</th>
<th align="right">Price</th><th align="right">Amount</th></tr>
<#list order.lines as line>
<tr valign="top" style="border-bottom:1px solid #e6e0d6">
<@layout.item line/>
<td align="right" nowrap>${line.quantity}</td><td align="right" nowrap>${line.unitPrice}</td><td align="right" nowrap>${line.total}</td></tr>
</#list>
<#list order.sums as sum>
<tr><td colspan="3" align="right">${sum.label}</td><td align="right" nowrap>${sum.amount}</td></tr>
</#list>
<tr style="font-size:18px;font-weight:bold"><td colspan="3" align="right">Total</td>
<td align="right" nowrap>${order.total}</td></tr>
<#if order.includedTax??>
<tr><td colspan="4" align="right"><small style="color:#6b645a">Includes tax of ${order.includedTax}</small></td></tr>
</#if>
</table>
<#list order.address>
<h2 style="margin:24px 0 4px;font:18px Georgia,serif">Delivery address</h2>
<p style="margin:0"><#items as part>${part}<#sep><br></#items></p>
</#list>
</@layout.page>
